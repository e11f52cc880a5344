package dev.allot.graph.io.hwloc;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An OS device: one driver's name for a piece of hardware. Version 3 gives its kinds as bits, earlier ones as a number. */
record Device(HwlocObject object, int version) {
    /** Drivers that name GPUs, those whose numbering jobs use first. */
    static final List<String> DRIVERS = List.of("cuda", "rsmi", "nvml", "ze", "opencl");

    private static final Pattern NUMBERED = Pattern.compile("(?:cuda|rsmi|nvml|ze|opencl\\d+d)(\\d{1,9})");
    private static final Pattern SIZE = Pattern.compile("(\\d{1,15})(?:KiB)?");

    private boolean isKind(int oldNumber, int bit) {
        long kind = object.number("osdev_type");
        return version < 3 ? kind == oldNumber : (kind & bit) != 0;
    }

    String name() {
        return object.element.attribute("name");
    }

    boolean isDmaEngine() {
        return isKind(4, 64);
    }

    boolean isBlockDevice() {
        return isKind(0, 1);
    }

    /** Returns whether this is a fixed disk, not an optical drive, a tape or memory in a disk's clothing. */
    boolean isDisk() {
        String kind = object.subtype();
        return isBlockDevice()
                && (kind.isEmpty() || kind.equals("Disk") || kind.equals("NVM") || kind.equals("NVDIMM"))
                && !name().startsWith("dax");
    }

    /**
     * Returns whether this is a GPU that a job can compute on. Fluxion takes any co-processor for one, such as an FPGA,
     * and overlooks a card that only NVML names.
     */
    boolean isGpu(boolean fluxion) {
        if (!isKind(5, 8)) {
            return isKind(1, 4) && (name().startsWith("rsmi") || (!fluxion && name().startsWith("nvml")));
        }
        if (fluxion || (version >= 3 && isKind(1, 4))) {
            return true;
        }
        String openClType = object.info("OpenCLDeviceType");
        return driver() < DRIVERS.size() && (openClType.isEmpty() || openClType.equals("GPU"));
    }

    boolean isOpenCl() {
        return name().startsWith("opencl");
    }

    /** Returns what the names of one numbering share. Each OpenCL platform has its own: opencl0d, opencl1d. */
    String series() {
        return name().replaceFirst("\\d+$", "");
    }

    /** Returns whether two drivers may be naming one card, as those for different makers' cards cannot. */
    boolean mayShareMakerWith(Device other) {
        return maker().equals(other.maker())
                || maker().isEmpty()
                || other.maker().isEmpty();
    }

    private String maker() {
        String vendor = isOpenCl() ? object.info("GPUVendor").toLowerCase(Locale.ROOT) : series();
        return switch (vendor.split("\\W", 2)[0]) {
            case "cuda", "nvml", "nvidia" -> "NVIDIA";
            case "rsmi", "amd", "advanced" -> "AMD";
            case "ze", "intel" -> "Intel";
            default -> vendor;
        };
    }

    /** Returns the index in {@link #DRIVERS}, or its size for any other driver. */
    int driver() {
        int driver = 0;
        while (driver < DRIVERS.size() && !name().startsWith(DRIVERS.get(driver))) {
            driver++;
        }
        return driver;
    }

    /** Returns the driver's number for the device, or -1. */
    int number() {
        Matcher name = NUMBERED.matcher(name());
        return name.matches() ? Integer.parseInt(name.group(1)) : -1;
    }

    /** Returns the capacity in KiB, or 0 if the file gives none. */
    long kibibytes() {
        String text = object.info("Size");
        Matcher size = SIZE.matcher(text);
        if (!text.isEmpty() && !size.matches()) {
            throw object.element.fault("the Size of " + name() + " is not a number of KiB");
        }
        return text.isEmpty() ? 0 : Long.parseLong(size.group(1));
    }
}
