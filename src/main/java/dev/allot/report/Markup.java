package dev.allot.report;

import java.util.List;

/** Builds HTML in which text and the values of attributes are always escaped. */
final class Markup {
    /** The style sheet has it too. */
    private static final int LINES_IN_SIGHT = 15;

    private final StringBuilder html = new StringBuilder();

    /** Takes attributes as a name and a value in turn. */
    Markup open(String tag, Object... attributes) {
        html.append('<').append(tag);
        for (int i = 0; i < attributes.length; i += 2) {
            html.append(' ').append(attributes[i]).append("=\"");
            text(String.valueOf(attributes[i + 1]));
            html.append('"');
        }
        html.append('>');
        return this;
    }

    Markup close(String... tags) {
        for (String tag : tags) {
            html.append("</").append(tag).append('>');
        }
        return this;
    }

    Markup text(String text) {
        html.append(text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;"));
        return this;
    }

    Markup element(String tag, String text, Object... attributes) {
        return open(tag, attributes).text(text).close(tag);
    }

    /** Opens a table, as far as its body, in a region that a keyboard can scroll. */
    Markup openTable(String label, List<String> header, Object... attributes) {
        open("div", "class", "scroll", "tabindex", 0, "role", "region", "aria-label", label);
        open("table", attributes).open("thead").open("tr");
        header.forEach(title -> element("th", title, "scope", "col"));
        return close("tr", "thead").open("tbody");
    }

    Markup closeTable() {
        return close("tbody", "table", "div");
    }

    /** Closes a table that stands in a part of the class {@code named}, whose later lines are hidden until asked for. */
    Markup closeLongTable(int lines, String noun) {
        closeTable();
        return lines <= LINES_IN_SIGHT
                ? this
                : open("label", "class", "note")
                        .open("input", "type", "checkbox")
                        .text(" Show all " + Formats.count(lines) + " " + noun + "s, and not only the first "
                                + LINES_IN_SIGHT)
                        .close("label");
    }

    /** Opens a row of the table that chooses what the charts show, and leaves open the cell that names it. */
    Markup openChoice(int index, String name, boolean isFirstShown) {
        return open("tr", "data-run", index, "class", isFirstShown ? "baseline" : "")
                .open("th", "scope", "row")
                .open("label", "class", "name")
                .open("input", "type", "radio", "name", "run", "autocomplete", "off")
                .text(name)
                .close("label");
    }

    /** Opens a table's row, and writes the cell that names it. */
    Markup openRow(String name, Object... attributes) {
        return open("tr", attributes)
                .open("th", "scope", "row")
                .element("span", name, "class", "name")
                .close("th");
    }

    /** Takes pairs of a label and a value. */
    Markup facts(List<List<String>> facts, Object... attributes) {
        open("dl", attributes);
        facts.forEach(fact -> element("dt", fact.get(0)).element("dd", fact.get(1)));
        return close("dl");
    }

    /** Writes a heading that the scripts end with the chosen row's name. */
    Markup headingOfChosenRow(String text) {
        return open("h2")
                .text(text + " ")
                .element("span", "", "class", "run-name")
                .close("h2");
    }

    String html() {
        return html + "\n";
    }
}
