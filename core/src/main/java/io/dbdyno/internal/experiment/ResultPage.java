package io.dbdyno.internal.experiment;

import io.dbdyno.internal.model.StoredResult;

/** A view that every result folder holds, such as {@code report.html}. Found by {@code ServiceLoader}. */
public interface ResultPage {
    String fileName();

    String render(StoredResult stored);
}
