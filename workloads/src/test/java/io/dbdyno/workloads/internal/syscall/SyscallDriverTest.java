package io.dbdyno.workloads.internal.syscall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SyscallDriverTest {
    private static final Path THIS_THREAD = Path.of("/proc/thread-self/io");

    private static long readsByTheKernelsCount() throws IOException {
        return Long.parseLong(Files.readString(THIS_THREAD).replaceFirst("(?s).*syscr: (\\d+).*", "$1"));
    }

    @Test
    void eachCountedCallEntersTheKernel() throws IOException {
        assumeTrue(
                "true".equals(System.getenv("CI")) || Files.isReadable(THIS_THREAD),
                "this kernel does not count a thread's system calls");
        SyscallDriver driver = new SyscallDriver(10_000);
        driver.execute(0);
        readsByTheKernelsCount();

        long before = readsByTheKernelsCount();
        driver.execute(0);

        assertThat(readsByTheKernelsCount() - before).isBetween(10_000L, 10_020L);
        assertThat(driver.counters()).containsEntry("calls", 20_000.0);
        assertThat(driver.metrics(Map.of("calls", 4e6, "nanos", 1e9)))
                .containsExactly(Map.entry("nanosPerCall", 250.0));
    }
}
