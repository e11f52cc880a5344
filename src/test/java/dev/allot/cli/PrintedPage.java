package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.openqa.selenium.Rectangle;

/**
 * A PDF as poppler's {@code pdftohtml} reads it.
 *
 * @param boxes its texts, and its pictures with an empty text
 */
record PrintedPage(List<Box> boxes) {
    private static final Pattern PART = Pattern.compile("<page number=\"(\\d+)\".*? height=\"(\\d+)\" width=\"(\\d+)\""
            + "|<(text|image) top=\"(-?\\d+)\" left=\"(-?\\d+)\" width=\"(\\d+)\" height=\"(\\d+)\"[^>]*>(.*)");

    /** In points: a little less than the page's style sheet leaves. */
    private static final int MARGIN = 26;

    /** Something on one sheet. */
    record Box(int sheet, Rectangle area, boolean isWithinMargins, boolean isPicture, String text) {
        boolean overlaps(Box other) {
            return sheet == other.sheet
                    && area.x + 2 < other.area.x + other.area.width
                    && other.area.x + 2 < area.x + area.width
                    && area.y + 2 < other.area.y + other.area.height
                    && other.area.y + 2 < area.y + area.height;
        }
    }

    static PrintedPage of(byte[] pdf, Path folder) throws IOException {
        Path file = Files.write(Files.createTempDirectory(folder, "print").resolve("page.pdf"), pdf);
        Process reader = new ProcessBuilder(
                        Browser.program("pdftohtml", "allot.poppler.required").toString(),
                        "-xml",
                        "-stdout",
                        "-zoom",
                        "1",
                        file.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Matcher part = PART.matcher(new String(reader.getInputStream().readAllBytes(), UTF_8));
        List<Box> boxes = new ArrayList<>();
        int sheet = 0;
        Rectangle paper = new Rectangle(0, 0, 0, 0);
        IntUnaryOperator number = group -> Integer.parseInt(part.group(group));
        while (part.find()) {
            if (part.group(1) != null) {
                sheet = number.applyAsInt(1);
                paper = new Rectangle(0, 0, number.applyAsInt(2), number.applyAsInt(3));
            } else {
                Rectangle area = new Rectangle(
                        number.applyAsInt(6), number.applyAsInt(5), number.applyAsInt(8), number.applyAsInt(7));
                boolean isWithin = Math.min(area.x, area.y) >= MARGIN
                        && area.x + area.width <= paper.width - MARGIN
                        && area.y + area.height <= paper.height - MARGIN;
                boxes.add(new Box(
                        sheet,
                        area,
                        isWithin,
                        part.group(4).equals("image"),
                        part.group(9).replaceAll("<[^>]*>", "")));
            }
        }
        return new PrintedPage(boxes);
    }

    List<Box> pictures() {
        return boxes.stream().filter(Box::isPicture).toList();
    }

    String text() {
        return boxes.stream().map(Box::text).collect(Collectors.joining(" "));
    }
}
