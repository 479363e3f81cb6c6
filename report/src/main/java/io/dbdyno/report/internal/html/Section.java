package io.dbdyno.report.internal.html;

import j2html.tags.DomContent;
import java.util.List;

/** A part of the page under one heading. */
interface Section {
    String title();

    /** Empty if the result has nothing for it; the heading is then left out too. */
    List<DomContent> content(Page page);
}
