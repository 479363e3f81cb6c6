package io.dbdyno.internal.trial;

/** The users of one load: those from {@code first} to just before {@code end}, of {@code all} in the trial. */
record UserRange(int first, int end, int all) {
    static UserRange whole(int users) {
        return new UserRange(0, users, users);
    }

    int size() {
        return end - first;
    }

    /** Its part of something that all users share. The parts of adjoining ranges add up, but none is zero. */
    int partOf(int total) {
        return (int) Math.max(1, (long) total * end / all - (long) total * first / all);
    }

    double share() {
        return (double) size() / all;
    }
}
