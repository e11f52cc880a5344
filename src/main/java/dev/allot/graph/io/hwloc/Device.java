package dev.allot.graph.io.hwloc;

import java.util.List;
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
        String subtype = object.element.attribute("subtype");
        String kind = subtype.isEmpty() ? object.info("Type") : subtype;
        return isBlockDevice()
                && (kind.isEmpty() || kind.equals("Disk") || kind.equals("NVM") || kind.equals("NVDIMM"))
                && !name().startsWith("dax");
    }

    /** Returns whether a job can compute on this. Fluxion overlooks a card that only NVML names. */
    boolean isAccelerator(boolean fluxion) {
        boolean managed = name().startsWith("rsmi") || (!fluxion && name().startsWith("nvml"));
        return isKind(5, 8) || (isKind(1, 4) && managed);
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
