package dev.allot.io;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.input.ProxyInputStream;

/** Expands gzip data, and fails once the output is both above 64 MiB and above 250 times the input read. */
final class BoundedGzipStream extends ProxyInputStream {
    private static final long ALWAYS_ALLOWED_BYTES = 64L << 20;
    private static final long MAX_RATIO = 250;

    private final Compressed compressed;
    private long expandedBytes;

    private BoundedGzipStream(Compressed compressed) throws IOException {
        super(new GZIPInputStream(compressed, 1 << 13));
        this.compressed = compressed;
    }

    static InputStream expand(InputStream gzip) throws IOException {
        try {
            return new BoundedGzipStream(new Compressed(gzip));
        } catch (IOException e) {
            throw reworded(e);
        }
    }

    @Override
    protected void afterRead(int count) throws IOException {
        expandedBytes += Math.max(0, count);
        if (expandedBytes > Math.max(ALWAYS_ALLOWED_BYTES, MAX_RATIO * compressed.bytes)) {
            throw new IOException("gzip data expands past the limit of " + MAX_RATIO + " times its size");
        }
    }

    /** GZIPInputStream says 1 until its end, on which a buffer would wait for a live pipe. */
    @Override
    public int available() {
        return 0;
    }

    @Override
    protected void handleIOException(IOException fault) throws IOException {
        throw reworded(fault);
    }

    /** A parser could mistake an EOFException for the end of its text, so damage is a plain IOException. */
    private static IOException reworded(IOException fault) {
        boolean isDamage = fault instanceof EOFException || fault instanceof ZipException;
        return isDamage ? new IOException("gzip data is damaged or cut short", fault) : fault;
    }

    private static final class Compressed extends ProxyInputStream {
        private long bytes;

        Compressed(InputStream in) {
            super(in);
        }

        @Override
        protected void afterRead(int count) {
            bytes += Math.max(0, count);
        }

        /** GZIPInputStream looks for a further member only if this is positive, and a pipe may be briefly empty. */
        @Override
        public int available() {
            return 1;
        }
    }
}
