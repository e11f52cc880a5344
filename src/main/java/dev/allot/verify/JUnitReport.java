package dev.allot.verify;

import dev.allot.notation.InputException;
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
            xml.writeAttribute(
                    "failures",
                    Long.toString(results.stream().filter(CaseResult::failed).count()));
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
        if (result.failed()) {
            xml.writeStartElement("failure");
            xml.writeAttribute(
                    "message", InputException.printable(result.differences().get(0)));
            for (String difference : result.differences()) {
                xml.writeCharacters(InputException.printable(difference) + "\n");
            }
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String seconds(Duration duration) {
        return BigDecimal.valueOf(duration.toMillis(), 3).toPlainString();
    }
}
