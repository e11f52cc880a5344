package dev.allot.site.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.allot.io.Document;
import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Slurm's {@code .conf} files: lines of {@code Key=value}, with comments, joined lines and includes. */
public final class ConfFile {
    static final int MAX_BYTES = 64 << 20;
    private static final int HEAD_BYTES = 4096;
    private static final int MOST_FILES = 1000;

    /** A value is the next word, even if that looks like another pair; only a list of nodes may be blank before one. */
    private static final Pattern PAIR = Pattern.compile("\\s*+([\\w./]++)\\s*+[-+*]?=++(?:\\s*+\"([^\"]*+)\"(?!\\S)"
            + "|(?<=(?i:nodes)=)(?=\\s++\\w++=)|\\s*+(?!\")(\\S*+))");

    /** All before a comment, where a backslash takes the next character as it is. */
    private static final Pattern UNCOMMENTED = Pattern.compile("(?s)(?:[^#\\\\]++|\\\\(?!\\s*+(?:#|$)).)*+(\\\\)?");

    private static final Pattern PASTED = Pattern.compile("\\e\\[[\\d;]*+[mK]|\\x00|(?m:^```\\w*+$)");
    private static final Pattern INCLUDE = Pattern.compile("(?i)include\\s+\"?([^\"]+)\"?");

    private final Path folder;
    private final Consumer<Path> reading;
    private final List<List<Setting>> lines = new ArrayList<>();
    private final Deque<Path> open = new ArrayDeque<>();
    private String cluster = "";
    private int files;

    private ConfFile(Path folder, Consumer<Path> reading) {
        this.reading = reading;
        this.folder = folder;
    }

    /** Returns the settings of each line that has any. {@code reading} is told each file. */
    static List<List<Setting>> read(Path file, Consumer<Path> reading) {
        ConfFile conf = new ConfFile(requireNonNullElse(file.getParent(), Path.of("")), reading);
        conf.add(file);
        return conf.lines;
    }

    /** Returns a file's lines. Comments and reasons are often in another encoding, so a stray byte is let through. */
    static List<String> linesOf(Path file) {
        try (InputStream in = Inputs.open(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new InputException(
                        Location.of(file.toString()), "larger than the limit of " + MAX_BYTES + " bytes");
            }
            return plain(new String(bytes, UTF_8)).lines().toList();
        } catch (IOException e) {
            throw Inputs.failure(file.toString(), e);
        }
    }

    /** Returns as much of a file's beginning as tells what it is. */
    public static String head(Path file) {
        try (InputStream in = Inputs.open(file)) {
            return new String(in.readNBytes(HEAD_BYTES), UTF_8);
        } catch (IOException e) {
            throw Inputs.failure(file.toString(), e);
        }
    }

    /** Drops what a terminal or a web page adds to text that is copied from it: colours, fences and no-break spaces. */
    static String plain(String text) {
        return PASTED.matcher(text).replaceAll("").replace('\u00A0', ' ');
    }

    private void add(Path file) {
        open.push(file.toAbsolutePath().normalize());
        reading.accept(file);
        List<String> text = linesOf(file);
        for (int next = 0; next < text.size(); ) {
            Location location = new Location(file.toString(), next + 1, 0);
            StringBuilder line = new StringBuilder();
            boolean goesOn = true;
            while (goesOn && next < text.size()) {
                Matcher part = UNCOMMENTED.matcher(text.get(next++));
                goesOn = part.lookingAt() && part.group(1) != null;
                line.append(
                        part.group().substring(0, part.end() - (goesOn ? 1 : 0)).replaceAll("\\\\(.)", "$1"));
            }
            addLine(line.toString().strip(), location);
        }
        open.pop();
    }

    private void addLine(String line, Location location) {
        Matcher include = INCLUDE.matcher(line);
        if (include.matches()) {
            for (Path file : included(include.group(1).replace("%c", cluster), location)) {
                if (open.contains(file.toAbsolutePath().normalize()) || ++files > MOST_FILES) {
                    throw new InputException(
                            location, file + " includes itself, or there are over " + MOST_FILES + " includes");
                }
                add(file);
            }
            return;
        }
        List<Setting> settings = new ArrayList<>();
        Matcher pair = PAIR.matcher(line);
        for (int at = 0; at < line.length(); at = pair.end()) {
            if (!pair.region(at, line.length()).lookingAt()) {
                throw new InputException(
                        location,
                        "expected Key=value, not "
                                + InputException.quote(line.substring(at).strip()));
            }
            String value = pair.group(2) != null ? pair.group(2) : requireNonNullElse(pair.group(3), "");
            Setting setting = new Setting(pair.group(1), value, location);
            cluster = setting.key().equals("clustername") ? setting.word() : cluster;
            settings.add(setting);
        }
        if (!settings.isEmpty()) {
            lines.add(settings);
        }
    }

    /** The folder is a copy, so an absolute path is first looked for in it, less its leading parts. */
    private List<Path> included(String name, Location location) {
        Path path = Document.of(name, location).as(Inputs::path);
        List<Path> places = new ArrayList<>();
        for (int skipped = 0; path.isAbsolute() && skipped < path.getNameCount(); skipped++) {
            places.add(folder.resolve(path.subpath(skipped, path.getNameCount())));
        }
        places.add(folder.resolve(path));
        for (Path place : places) {
            List<Path> found =
                    name.contains("*") ? matching(place) : Files.isRegularFile(place) ? List.of(place) : List.of();
            if (!found.isEmpty()) {
                return found;
            }
        }
        throw new InputException(location, "the included file " + name + " is missing; copy it into the site's folder");
    }

    private static List<Path> matching(Path glob) {
        Path parent = requireNonNullElse(glob.getParent(), Path.of(""));
        String pattern = Pattern.quote(String.valueOf(glob.getFileName())).replace("*", "\\E.*\\Q");
        return Files.isDirectory(parent)
                ? Inputs.filesIn(parent).stream()
                        .filter(file -> String.valueOf(file.getFileName()).matches(pattern))
                        .toList()
                : List.of();
    }
}
