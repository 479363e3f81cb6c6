package io.dbdyno.report.internal.html;

import static j2html.TagCreator.pre;

import io.dbdyno.report.internal.Repeat;
import j2html.tags.DomContent;
import java.util.List;

/** The commands that run the experiment again. */
final class RepeatSection implements Section {
    @Override
    public String title() {
        return "Repeat it";
    }

    @Override
    public List<DomContent> content(Page page) {
        return Repeat.commands(page.result()).stream()
                .<DomContent>map(command -> pre(command))
                .toList();
    }
}
