package io.dbdyno.cloud.internal.price;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.dbdyno.cloud.internal.fleet.Volume;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PricesTest {
    @ParameterizedTest
    @CsvSource({
        "m5.2xlarge, 0.4992",
        "m5n.2xlarge, 0.5912",
        "m6i.4xlarge, 0.9408",
        "m6i.16xlarge, 3.7632",
        "m7g.4xlarge, 0.8256",
        "m8g.16xlarge, 3.56352"
    })
    void instancesCostWhatThePriceTableSays(String type, double dollars) {
        assertThat(Prices.instance(type, "us-east-1").orElseThrow()).isCloseTo(dollars, within(1e-9));
    }

    @Test
    void otherRegionsAndFamiliesHaveNoPrice() {
        assertThat(Prices.instance("m5.2xlarge", "eu-west-1")).isEmpty();
        assertThat(Prices.instance("c7i.2xlarge", "us-east-1")).isEmpty();
        assertThat(Prices.instance("m5.metal", "us-east-1")).isEmpty();
    }

    @Test
    void aVolumeCostsItsIopsToo() {
        assertThat(Prices.volume(new Volume(Volume.Type.IO1, 500, 10_000, 125))).isCloseTo(0.99, within(0.005));
        // 125 for the size; 2,080, 1,472 and 192 for the three bands of IOPS.
        assertThat(Prices.volume(new Volume(Volume.Type.IO2, 1000, 70_000, 125)) * 720)
                .isCloseTo(3869, within(1e-6));
    }
}
