package io.dbdyno.report.internal.html;

import static j2html.TagCreator.each;
import static j2html.TagCreator.li;
import static j2html.TagCreator.ul;

import j2html.tags.DomContent;
import java.util.List;

/** What the run said along the way. */
final class NoticesSection implements Section {
    @Override
    public String title() {
        return "Notices";
    }

    @Override
    public List<DomContent> content(Page page) {
        List<String> notices = page.result().notices();
        return notices.isEmpty() ? List.of() : List.of(ul(each(notices, notice -> li(notice))));
    }
}
