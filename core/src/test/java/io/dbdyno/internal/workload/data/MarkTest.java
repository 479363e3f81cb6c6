package io.dbdyno.internal.workload.data;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.workload.Mark;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkTest {
    @Test
    void readsTheStoredForm() {
        assertThat(Mark.parse("dbdyno workload=tprocc size=warehouses:4 layout=a:b,c:d seed=-7 state=loading"))
                .contains(new Mark("tprocc", Map.of("warehouses", "4"), Map.of("a", "b", "c", "d"), -7, false));
    }

    @Test
    void anyTextSurvivesAndStaysSafeInsideSql() {
        Mark mark = new Mark("it's mine", Map.of("a:b", "c,d \\ \"é\""), Map.of(), 1, true);

        assertThat(mark.comment()).doesNotContain("'", "\"", "\\");
        assertThat(Mark.parse(mark.comment())).contains(mark);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "made for dbdyno",
                "dbdyno workload=tprocc size= layout= seed=1 state=complete KEEP",
                "dbdyno workload=tprocc size=4 layout= seed=1 state=complete",
                "dbdyno workload=%zz size= layout= seed=1 state=complete",
                "dbdyno workload=tprocc size= layout= seed=99999999999999999999 state=complete"
            })
    void anyOtherCommentIsNotOurs(String comment) {
        assertThat(Mark.parse(comment)).isEmpty();
    }
}
