package dev.allot.verify;

import dev.allot.notation.InputException;
import dev.allot.verify.CaseResult.State;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Results in the XML form that CI servers take from JUnit. */
public final class JUnitReport {
    private static final String SUITE = "allot.verify";

    private JUnitReport() {}

    public static void write(List<CaseResult> results, OutputStream out) throws IOException {
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", SUITE);
            xml.writeAttribute("tests", Integer.toString(results.size()));
            xml.writeAttribute("failures", Long.toString(State.FAILED.countIn(results)));
            xml.writeAttribute("skipped", Long.toString(State.NOT_RUN.countIn(results)));
            xml.writeAttribute("errors", "0");
            xml.writeAttribute(
                    "time", seconds(results.stream().map(CaseResult::took).reduce(Duration.ZERO, Duration::plus)));
            for (CaseResult result : results) {
                xml.writeCharacters("\n  ");
                write(result, xml);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.close();
            out.write('\n');
        } catch (XMLStreamException fault) {
            throw fault.getCause() instanceof IOException cause ? cause : new IOException(fault);
        }
    }

    private static void write(CaseResult result, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", SUITE);
        xml.writeAttribute("name", InputException.printable(result.name()));
        xml.writeAttribute("time", seconds(result.took()));
        if (result.state() == State.FAILED) {
            Differences differences = result.differences();
            xml.writeStartElement("failure");
            xml.writeAttribute(
                    "message", InputException.printable(differences.lines().get(0)));
            writeLines(differences.lines(), xml);
            writeLines(differences.diff(), xml);
            xml.writeEndElement();
        } else if (result.state() == State.NOT_RUN) {
            xml.writeEmptyElement("skipped");
        }
        if (!result.notes().isEmpty()) {
            xml.writeStartElement("system-out");
            writeLines(result.notes(), xml);
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static void writeLines(List<String> lines, XMLStreamWriter xml) throws XMLStreamException {
        for (String line : lines) {
            xml.writeCharacters(InputException.printable(line) + "\n");
        }
    }

    private static String seconds(Duration duration) {
        return BigDecimal.valueOf(duration.toMillis(), 3).toPlainString();
    }
}
