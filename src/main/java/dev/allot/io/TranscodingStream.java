package dev.allot.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;

/** Presents text in another encoding as UTF-8. Malformed text is an error, never replaced. */
final class TranscodingStream extends BlockStream {
    private final Reader reader;
    private final char[] chars = new char[1 << 12];
    private ByteBuffer encoded = ByteBuffer.allocate(0);

    TranscodingStream(InputStream in, Charset charset) {
        reader = new InputStreamReader(in, charset.newDecoder());
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (!encoded.hasRemaining()) {
            int count = reader.read(chars, 0, chars.length - 1);
            if (count < 0) {
                return -1;
            }
            if (Character.isHighSurrogate(chars[count - 1])) {
                chars[count++] = (char) reader.read();
            }
            encoded = UTF_8.encode(CharBuffer.wrap(chars, 0, count));
        }
        int count = Math.min(length, encoded.remaining());
        encoded.get(buffer, offset, count);
        return count;
    }

    @Override
    public int available() {
        return encoded.remaining();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
