/** Benchmarks as JUnit 5 tests: {@link Dbdyno} starts a database, {@link Bench} runs on it, {@link Expectation} judges. */
@NullMarked
package io.dbdyno.junit;

import org.jspecify.annotations.NullMarked;
