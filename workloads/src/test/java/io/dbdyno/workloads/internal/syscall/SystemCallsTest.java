package io.dbdyno.workloads.internal.syscall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SystemCallsTest {
    private static final Path THIS_THREAD = Path.of("/proc/thread-self/io");

    private static long readsByTheKernelsCount() throws IOException {
        return Long.parseLong(Files.readString(THIS_THREAD).replaceFirst("(?s).*syscr: (\\d+).*", "$1"));
    }

    @Test
    void eachCountedCallEntersTheKernel() throws IOException {
        assumeTrue(
                "true".equals(System.getenv("CI")) || Files.isReadable(THIS_THREAD),
                "this kernel does not count a thread's system calls");

        SystemCalls.nanosPerCall(10_000);
        readsByTheKernelsCount();

        long before = readsByTheKernelsCount();
        SystemCalls.nanosPerCall(10_000);

        assertThat(readsByTheKernelsCount() - before).isBetween(10_000L, 10_020L);
    }
}
