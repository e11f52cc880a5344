package dev.allot.graph.io.common;

import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.io.InputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** An XML element that knows its line. Parsing never reads a DTD or an external entity. */
public final class Element {
    private static final int MAX_DEPTH = 100;
    private static final int MAX_BYTES = 32 << 20;

    private final String name;
    private final Location location;
    private final Map<String, String> attributes = new HashMap<>();
    private final List<Element> children = new ArrayList<>();
    private final String text;

    private Element(XMLStreamReader reader, String source, int depth) throws XMLStreamException {
        name = reader.getLocalName();
        location = new Location(source, reader.getLocation().getLineNumber(), 0);
        if (depth > MAX_DEPTH) {
            throw fault("elements are nested more than " + MAX_DEPTH + " deep");
        }
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            attributes.put(reader.getAttributeLocalName(i), reader.getAttributeValue(i));
        }
        StringBuilder content = new StringBuilder();
        while (reader.next() != XMLStreamConstants.END_ELEMENT) {
            if (reader.isStartElement()) {
                children.add(new Element(reader, source, depth + 1));
            } else if (reader.getEventType() == XMLStreamConstants.ENTITY_REFERENCE) {
                throw fault("the entity &" + reader.getLocalName() + "; comes from a DTD, which is never read");
            } else if (reader.isCharacters()) {
                content.append(reader.getText());
            }
        }
        text = content.toString().strip();
    }

    /** Returns the root element of a stream from {@link Inputs}. */
    public static Element read(InputStream in, String source) {
        // Given text, the parser ignores a declared encoding that no longer holds.
        String document = withDeclarationFirst(Inputs.readString(in, source, MAX_BYTES));
        refuseInlineDtd(document, source);
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_COALESCING, true);
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(document));
            while (!reader.isStartElement()) {
                reader.next();
            }
            Element root = new Element(reader, source, 1);
            while (reader.hasNext()) {
                reader.next();
            }
            return root;
        } catch (XMLStreamException e) {
            int line = e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNumber());
            String cause = String.valueOf(e.getMessage()).replaceFirst("(?s)^ParseError.*?Message: ", "");
            throw new InputException(new Location(source, line, 0), "not valid XML: " + cause.replace('\n', ' '));
        }
    }

    /** Ignoring a DTD's declarations could change what a file means, and the JDK's parser prints when one is broken. */
    private static void refuseInlineDtd(String document, String source) {
        int start = document.indexOf("<!DOCTYPE");
        int end = document.indexOf('>', start);
        if (start >= 0 && (end < 0 || document.lastIndexOf('[', end) > start)) {
            int line = (int) document.substring(0, start + 1).lines().count();
            throw new InputException(new Location(source, line, 0), "a DOCTYPE may name a DTD, but not contain one");
        }
    }

    /** Pasted XML often starts with a blank line, which may follow the declaration but not precede it. */
    private static String withDeclarationFirst(String document) {
        return document.replaceFirst("^(\\s++)(<\\?xml[^>]*>)", "$2$1");
    }

    public String name() {
        return name;
    }

    public Location location() {
        return location;
    }

    public String text() {
        return text;
    }

    /** Returns an attribute's value, or the empty string. */
    public String attribute(String key) {
        return attributes.getOrDefault(key, "");
    }

    public List<Element> children(String childName) {
        List<Element> named = new ArrayList<>();
        for (Element child : children) {
            if (child.name.equals(childName)) {
                named.add(child);
            }
        }
        return named;
    }

    /** Reads {@code value}, found in this element, as a whole number within bounds; {@code 2.0} is one. */
    public long number(String what, String value, long least, long most) {
        try {
            long number = Long.parseLong(value.endsWith(".0") ? value.substring(0, value.length() - 2) : value);
            if (number < least || number > most) {
                throw fault(what + " must be from " + least + " to " + most + ", not " + value);
            }
            return number;
        } catch (NumberFormatException e) {
            throw fault(what + " must be a whole number, not \"" + value + "\"");
        }
    }

    public InputException fault(String cause) {
        return new InputException(location, cause);
    }
}
