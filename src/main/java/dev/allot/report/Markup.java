package dev.allot.report;

import java.util.List;

/** Builds HTML in which text and the values of attributes are always escaped. */
final class Markup {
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
