package io.dbdyno;

/** A metric's direction. */
public enum Better {
    /** As for throughput. */
    HIGHER,
    /** As for latency. */
    LOWER
}
