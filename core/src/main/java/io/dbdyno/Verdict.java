package io.dbdyno;

/** What a comparison's interval says of the candidate. */
public enum Verdict {
    /** The interval lies wholly on the better side of no difference. */
    BETTER,
    /** The interval lies wholly on the worse side of no difference. */
    WORSE,
    /** The interval lies within the margin, by default 2%. */
    EQUIVALENT,
    /** More or longer trials are needed. */
    INCONCLUSIVE
}
