package dev.allot.flux.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FramesTest {
    /** A request for "a.b" with the route "r", as a little-endian broker sends it: the topic has no NUL. */
    private static final String REQUEST = "1200eeff" + "00000021" + "027200" + "00" + "03612e62" + "037b7d00" + "14"
            + "8e01010b" + "00000007" + "00000001" + "ffffffff" + "00000009";

    private static Message read(String hex) throws IOException {
        return read(HexFormat.of().parseHex(hex));
    }

    private static Message read(byte[] bytes) throws IOException {
        return Frames.read(new DataInputStream(new ByteArrayInputStream(bytes)));
    }

    @Test
    void aBrokersRequestIsRead() throws IOException {
        assertThat(read(REQUEST))
                .isEqualTo(new Message(
                        Message.REQUEST, 0, List.of(UTF_8.encode("r\0")), "a.b", "{}", Message.OWNER, -1, 9));
    }

    @Test
    void aResponseGoesBackOnTheRoutesOfItsRequest() throws IOException {
        assertThat(HexFormat.of()
                        .formatHex(Frames.encode(read(REQUEST).response(38, "")).array()))
                .isEqualTo("1200eeff" + "0000001e" + "027200" + "00" + "04612e6200" + "14" + "8e010209" + "ffffffff"
                        + "00000000" + "00000026" + "00000009");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 126, 127, 128, 70_000})
    void aPayloadOfAnyLengthComesBack(int letters) throws IOException {
        Message message = Message.request("topic", "ƒ".repeat(letters), Message.STREAMING, 3);

        assertThat(read(Frames.encode(message).array())).isEqualTo(message);
    }

    @ParameterizedTest
    @CsvSource({
        "1200eeff10000001, a frame of 268435457 bytes; the limit is 268435456",
        "1200eeffffffffff, a frame of 4294967295 bytes",
        "474554202f204854, no Flux message",
        "1200eeff00000000, parts do not add up",
        "1200eeff000000020500, parts do not add up",
        "1200eeff00000005ffffffffff, parts do not add up",
        "1200eeff00000003028e02, unknown version"
    })
    void aBadFrameIsRefused(String hex, String reason) {
        assertThatThrownBy(() -> read(hex))
                .isInstanceOf(ProtocolException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void aFrameThatIsCutShortEndsTheStream() {
        assertThatThrownBy(() -> read(REQUEST.substring(0, 40))).isInstanceOf(EOFException.class);
    }
}
