package io.dbdyno.cli.internal.host;

import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.model.Reading;
import io.dbdyno.internal.trial.probe.Machine;
import io.dbdyno.internal.trial.probe.Probe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import oshi.hardware.CentralProcessor;
import oshi.hardware.CentralProcessor.TickType;
import oshi.hardware.GlobalMemory;
import oshi.hardware.HWDiskStore;
import oshi.hardware.HardwareAbstractionLayer;
import oshi.hardware.NetworkIF;
import oshi.util.driver.linux.proc.DiskStats;
import oshi.util.driver.linux.proc.DiskStats.IoStat;

/** CPU, memory, disk and network of this machine. Devices are found once, so that a reading is a few small files. */
final class HostProbe implements Probe {
    private static final List<TickType> BUSY =
            List.of(TickType.USER, TickType.NICE, TickType.SYSTEM, TickType.IRQ, TickType.SOFTIRQ);
    /** The kernel counts in these, whatever the device's own sector size. */
    private static final double SECTOR_BYTES = 512;

    private static final Pattern SPACES = Pattern.compile(" +");
    private static final Path SYS_NET = Path.of("/sys/class/net");

    private final CentralProcessor processor;
    private final GlobalMemory memory;
    private final List<NetworkIF> interfaces;
    private final Map<String, Boolean> linuxPorts = new ConcurrentHashMap<>();
    private final List<String> linuxDisks;
    private final List<HWDiskStore> otherDisks;

    HostProbe(HardwareAbstractionLayer hardware) {
        processor = hardware.getProcessor();
        memory = hardware.getMemory();
        interfaces = OshiProbes.LINUX ? List.of() : hardware.getNetworkIFs(true);
        linuxDisks = OshiProbes.LINUX
                ? DiskStats.getDiskStats().keySet().stream()
                        .filter(name -> isWholeDisk(Path.of("/sys/block"), name))
                        .toList()
                : List.of();
        otherDisks = OshiProbes.LINUX ? List.of() : hardware.getDiskStores();
    }

    /** Partitions, RAID sets, logical volumes and loop devices have no device of their own, and would count twice. */
    static boolean isWholeDisk(Path sysBlock, String name) {
        boolean nvmePath = name.matches("nvme\\d+c\\d+n\\d+");
        return !nvmePath && Files.exists(sysBlock.resolve(name).resolve("device"));
    }

    /** A bridge, a bond or a VLAN lies on other interfaces, which count the same bytes. */
    static boolean isPort(Path sysNet, String name) {
        String[] lower = sysNet.resolve(name).toFile().list((folder, file) -> file.startsWith("lower_"));
        return lower == null || lower.length == 0;
    }

    @Override
    public Reading read() {
        Map<String, Double> counters = new HashMap<>();
        readCpu(counters);
        readDisks(counters);
        if (OshiProbes.LINUX) {
            readLinuxNetwork(counters);
        }
        for (NetworkIF network : interfaces) {
            // One that has gone keeps its last counts.
            network.updateAttributes();
            add(counters, Figures.HOST_NETWORK_RECEIVED, (double) network.getBytesRecv());
            add(counters, Figures.HOST_NETWORK_SENT, (double) network.getBytesSent());
        }
        return new Reading(
                counters,
                Map.of(
                        Figures.HOST_CPUS, (double) processor.getLogicalProcessorCount(),
                        Figures.HOST_MEMORY_AVAILABLE, (double) memory.getAvailable()));
    }

    /** One file, where OSHI opens a dozen for each interface. */
    private void readLinuxNetwork(Map<String, Double> counters) {
        Machine.text(Path.of("/proc/net/dev")).lines().skip(2).forEach(line -> {
            String name = line.substring(0, line.lastIndexOf(':')).strip();
            String[] fields =
                    SPACES.split(line.substring(line.lastIndexOf(':') + 1).strip(), -1);
            if (fields.length > 8 && linuxPorts.computeIfAbsent(name, absent -> isPort(SYS_NET, name))) {
                add(counters, Figures.HOST_NETWORK_RECEIVED, Double.parseDouble(fields[0]));
                add(counters, Figures.HOST_NETWORK_SENT, Double.parseDouble(fields[8]));
            }
        });
    }

    private void readCpu(Map<String, Double> counters) {
        long[] millis = processor.getSystemCpuLoadTicks();
        if (Arrays.stream(millis).allMatch(ticks -> ticks == 0)) {
            return;
        }
        double scale = 100.0 / 1000 / processor.getLogicalProcessorCount();
        BUSY.forEach(type -> add(counters, Figures.HOST_CPU, scale * millis[type.getIndex()]));
        add(counters, Figures.HOST_STEAL, scale * millis[TickType.STEAL.getIndex()]);
        add(counters, Figures.HOST_IOWAIT, scale * millis[TickType.IOWAIT.getIndex()]);
    }

    private void readDisks(Map<String, Double> counters) {
        Map<String, Map<IoStat, Long>> all = linuxDisks.isEmpty() ? Map.of() : DiskStats.getDiskStats();
        for (String name : linuxDisks) {
            Map<IoStat, Long> disk = all.getOrDefault(name, Map.of());
            add(counters, Figures.HOST_DISK_READ, SECTOR_BYTES * disk.getOrDefault(IoStat.READS_SECTOR, 0L));
            add(counters, Figures.HOST_DISK_WRITE, SECTOR_BYTES * disk.getOrDefault(IoStat.WRITES_SECTOR, 0L));
            add(counters, Figures.HOST_DISK_OPERATIONS, (double)
                    (disk.getOrDefault(IoStat.READS, 0L) + disk.getOrDefault(IoStat.WRITES, 0L)));
        }
        for (HWDiskStore disk : otherDisks) {
            disk.updateAttributes();
            add(counters, Figures.HOST_DISK_READ, (double) disk.getReadBytes());
            add(counters, Figures.HOST_DISK_WRITE, (double) disk.getWriteBytes());
            add(counters, Figures.HOST_DISK_OPERATIONS, (double) (disk.getReads() + disk.getWrites()));
        }
    }

    private static void add(Map<String, Double> counters, String name, double amount) {
        counters.merge(name, amount, Double::sum);
    }
}
