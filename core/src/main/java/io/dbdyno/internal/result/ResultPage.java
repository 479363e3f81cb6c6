package io.dbdyno.internal.result;

/** A view that every result folder holds, such as {@code report.html}. Found by {@code ServiceLoader}. */
public interface ResultPage {
    String fileName();

    String render(StoredResult stored);
}
