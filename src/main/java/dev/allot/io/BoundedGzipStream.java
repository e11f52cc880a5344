package dev.allot.io;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Expands gzip data, and fails once the output is both above 64 MiB and above 250 times the input read. */
final class BoundedGzipStream extends BlockStream {
    private static final long ALWAYS_ALLOWED_BYTES = 64L << 20;
    private static final long MAX_RATIO = 250;

    private final Compressed compressed;
    private final GZIPInputStream gzip;
    private long expandedBytes;

    BoundedGzipStream(InputStream in) throws IOException {
        compressed = new Compressed(in);
        try {
            gzip = new GZIPInputStream(compressed, 1 << 13);
        } catch (EOFException | ZipException e) {
            throw damaged(e);
        }
    }

    /** Looks at the opening of a stream that supports {@code mark}, and at no second byte unless the first agrees. */
    static boolean isGzip(InputStream in) throws IOException {
        in.mark(2);
        boolean gzip = in.read() == 0x1f && in.read() == 0x8b;
        in.reset();
        return gzip;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int read;
        try {
            read = gzip.read(buffer, offset, length);
        } catch (EOFException | ZipException e) {
            throw damaged(e);
        }
        expandedBytes += Math.max(0, read);
        if (expandedBytes > Math.max(ALWAYS_ALLOWED_BYTES, MAX_RATIO * compressed.bytes)) {
            throw new IOException("gzip data expands past the limit of " + MAX_RATIO + " times its size");
        }
        return read;
    }

    @Override
    public void close() throws IOException {
        gzip.close();
    }

    /** A parser could mistake an EOFException for the end of its text, so this is a plain IOException. */
    private static IOException damaged(IOException cause) {
        return new IOException("gzip data is damaged or cut short", cause);
    }

    private static final class Compressed extends BlockStream {
        private final InputStream in;
        private long bytes;

        Compressed(InputStream in) {
            this.in = in;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int read = in.read(buffer, offset, length);
            bytes += Math.max(0, read);
            return read;
        }

        /** GZIPInputStream looks for a further member only if this is positive, and a pipe may be briefly empty. */
        @Override
        public int available() {
            return 1;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
