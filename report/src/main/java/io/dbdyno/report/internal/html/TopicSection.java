package io.dbdyno.report.internal.html;

import static j2html.TagCreator.each;
import static j2html.TagCreator.li;
import static j2html.TagCreator.ul;

import io.dbdyno.internal.model.StoredResult;
import io.dbdyno.report.internal.Topic;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A topic's tables, then its notes. */
record TopicSection(String title, Function<StoredResult, Optional<Topic>> source) implements Section {
    @Override
    public List<DomContent> content(Page page) {
        List<DomContent> content = new ArrayList<>();
        source.apply(page.stored()).ifPresent(topic -> {
            topic.tables().forEach(table -> content.addAll(Blocks.tabulate(table)));
            if (!topic.notes().isEmpty()) {
                content.add(ul(each(topic.notes(), note -> li(note))));
            }
        });
        return content;
    }
}
