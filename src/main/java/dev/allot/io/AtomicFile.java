package dev.allot.io;

import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * An output file that appears whole or not at all: it is written beside its target and moved over it on commit.
 *
 * <p>A symbolic link is followed, and a replaced file keeps its permissions. A device or a pipe cannot be replaced, so
 * it is written directly. Faults are {@link InputException}s that name the file. Not thread-safe.
 */
public final class AtomicFile implements AutoCloseable {
    private static final int MAX_LINKS = 40;

    /** What a file is to hold. */
    @FunctionalInterface
    public interface Content {
        /** Writes the whole content to a buffered stream, which it may close. */
        void writeTo(OutputStream out) throws IOException;
    }

    private final String name;
    private final Path target;
    private final @Nullable Path temporary;
    private final OutputStream file;
    private final OutputStream buffered = new BufferedOutputStream(new Sink(), 1 << 16);

    /** Kept because a PrintStream over {@link #stream} would swallow it. */
    private @Nullable IOException writeFailure;

    private AtomicFile(String name, Path target, @Nullable Path temporary, OutputStream file) {
        this.name = name;
        this.target = target;
        this.temporary = temporary;
        this.file = file;
    }

    /** Writes a whole file, or leaves the target as it was. */
    public static void write(Path path, Content content) {
        try (AtomicFile file = create(path)) {
            content.writeTo(file.stream());
            file.commit();
        } catch (IOException e) {
            throw Inputs.failure(path.toString(), e);
        }
    }

    /** Starts a file. The caller must close it. */
    public static AtomicFile create(Path path) {
        String name = path.toString();
        if (Files.isDirectory(path)) {
            throw new InputException(Location.of(name), "is a directory, not a file");
        }
        try {
            Path target = followLinks(path.toAbsolutePath());
            if (isDescriptor(target) || (Files.exists(target) && !Files.isRegularFile(target))) {
                return new AtomicFile(name, target, null, Files.newOutputStream(target, StandardOpenOption.APPEND));
            }
            if (Files.exists(target) && !Files.isWritable(target)) {
                throw new AccessDeniedException(name);
            }
            Path temporary = createBeside(target);
            return new AtomicFile(name, target, temporary, Files.newOutputStream(temporary, StandardOpenOption.WRITE));
        } catch (IOException e) {
            throw Inputs.failure(name, e);
        }
    }

    /** Creates an empty file with the permissions that any new file would get. An interrupted process deletes it. */
    private static Path createBeside(Path target) throws IOException {
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Path temporary = Files.createFile(target.resolveSibling(".allot-" + unique + ".tmp"));
        try {
            temporary.toFile().deleteOnExit();
        } catch (IllegalStateException alreadyExiting) {
            Files.delete(temporary);
            throw new IOException("interrupted", alreadyExiting);
        }
        return temporary;
    }

    private static Path followLinks(Path path) throws IOException {
        Path target = path;
        for (int links = 0; Files.isSymbolicLink(target) && !isDescriptor(target); links++) {
            if (links == MAX_LINKS) {
                throw new FileSystemException(path.toString(), null, "too many levels of symbolic links");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    /** {@code /dev/stdout} may lead to a regular file, but the shell holds that one open and it must not be replaced. */
    private static boolean isDescriptor(Path path) {
        return path.startsWith("/dev/fd") || path.startsWith("/proc");
    }

    /** Returns the buffered stream to write to. Closing it only flushes it. */
    public OutputStream stream() {
        return buffered;
    }

    /** Puts the file in place, unless any write to it failed. */
    public void commit() {
        try {
            buffered.flush();
            if (writeFailure != null) {
                throw writeFailure;
            }
            file.close();
            if (temporary != null) {
                PosixFileAttributeView replaced = Files.getFileAttributeView(target, PosixFileAttributeView.class);
                if (replaced != null && Files.exists(target)) {
                    Files.setPosixFilePermissions(
                            temporary, replaced.readAttributes().permissions());
                }
                Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw Inputs.failure(name, e);
        }
    }

    /** Discards the file unless it was committed. */
    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw Inputs.failure(name, e);
        } finally {
            if (temporary != null) {
                // One that cannot be deleted is tried again at exit.
                temporary.toFile().delete();
            }
        }
    }

    private final class Sink extends OutputStream {
        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            try {
                file.write(bytes, offset, length);
            } catch (IOException e) {
                writeFailure = e;
                throw e;
            }
        }
    }
}
