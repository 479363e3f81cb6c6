package io.dbdyno.report.internal.html;

import static j2html.TagCreator.a;
import static j2html.TagCreator.body;
import static j2html.TagCreator.document;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.head;
import static j2html.TagCreator.header;
import static j2html.TagCreator.html;
import static j2html.TagCreator.main;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.p;
import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.section;
import static j2html.TagCreator.style;
import static j2html.TagCreator.title;

import io.dbdyno.internal.Resources;
import io.dbdyno.internal.Units;
import io.dbdyno.internal.experiment.ResultPage;
import io.dbdyno.internal.model.ResultFile;
import io.dbdyno.internal.model.StoredResult;
import io.dbdyno.report.internal.Answer;
import io.dbdyno.report.internal.MachineTrials;
import io.dbdyno.report.internal.Money;
import io.dbdyno.report.internal.Provisos;
import io.dbdyno.report.internal.PublishedFigures;
import j2html.tags.DomContent;
import j2html.tags.specialized.HeaderTag;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** {@code report.html}. It holds no script and refers to nothing outside itself, so it can be mailed and printed. */
public final class HtmlReport implements ResultPage {
    private static final String POLICY =
            "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
    private static final List<Section> SECTIONS = List.of(
            new DoubtsSection(),
            new GatesSection(),
            new TrialsSection(),
            new RatiosSection(),
            new TopicSection(PublishedFigures.TITLE, stored -> PublishedFigures.of(stored.result())),
            new TopicSection(Money.TITLE, stored -> Money.of(stored.result())),
            new TopicSection(MachineTrials.TITLE, MachineTrials::of),
            new SweepsSection(),
            OverTimeSection.load(),
            new LatencySection(),
            OverTimeSection.server(),
            new TopsSection(),
            new DetailsSection(),
            new DifferencesSection(),
            new NoticesSection(),
            new RepeatSection());

    @Override
    public String fileName() {
        return "report.html";
    }

    @Override
    public String render(StoredResult stored) {
        Page page = Page.of(stored);
        ResultFile result = stored.result();
        String answer = Answer.sentence(result);
        List<DomContent> sections = new ArrayList<>();
        List<DomContent> links = new ArrayList<>();
        for (Section each : SECTIONS) {
            List<DomContent> content = each.content(page);
            if (!content.isEmpty()) {
                String id = each.title().toLowerCase(Locale.ROOT).replace(' ', '-');
                sections.add(section(h2(each.title())).withId(id).with(content));
                links.add(a(each.title()).withHref("#" + id));
            }
        }
        return document(html(
                                head(
                                        meta().withCharset("utf-8"),
                                        meta().attr("http-equiv", "Content-Security-Policy")
                                                .withContent(POLICY),
                                        meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                                        title("dbdyno: " + answer),
                                        style().with(rawHtml(Resources.text(HtmlReport.class, "report.css")))),
                                body(opening(result, answer).with(nav().with(links)), main().with(sections)))
                        .withLang("en"))
                + "\n";
    }

    private static HeaderTag opening(ResultFile result, String answer) {
        HeaderTag header =
                header(p(origin(result)).withClass("origin"), h1(answer).withCondClass(answer.length() > 160, "long"));
        if (result.description() != null) {
            header.with(p(result.description()));
        }
        Provisos.derived(result).map(Blocks::note).ifPresent(header::with);
        return header;
    }

    private static String origin(ResultFile result) {
        long trials = result.variants().stream()
                .mapToLong(variant -> variant.trials().size())
                .sum();
        String started = result.startedAt();
        return "dbdyno " + result.tool() + " · "
                + Units.count(result.variants().size(), "variant") + " · " + Units.count(trials, "trial")
                + (started == null ? "" : " · " + started.replaceFirst("T(\\d\\d:\\d\\d)[\\d:.]*Z$", " $1 UTC"));
    }
}
