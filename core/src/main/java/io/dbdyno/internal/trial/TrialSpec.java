package io.dbdyno.internal.trial;

import io.dbdyno.internal.profile.Variant;

/**
 * A trial to be run, here or on a remote host.
 *
 * @param block from 1
 * @param seed of the users; the same for every variant in a block
 */
public record TrialSpec(Variant variant, int block, long seed) {}
