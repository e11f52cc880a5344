package dev.allot.report;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.allot.sim.Waits;
import java.util.List;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Results as JSON. Keys are the names of the records' components, in snake case. */
public final class JsonReport {
    static final JsonMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .changeDefaultNullHandling(nulls -> JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .build();

    private JsonReport() {}

    /** Returns the summary of one row. It leaves out match times, so the same input gives the same bytes. */
    public static String summary(Study study) {
        Row row = study.baselineRow();
        ObjectNode summary = head(study).setAll(flatten(row.first()));
        summary.withObjectProperty("cost").remove(List.of("median_micros", "p99_micros"));
        if (study.isRepeated()) {
            summary.set("figures", figures(study, 0, new Columns(study)));
        }
        return summary.toPrettyString() + "\n";
    }

    /** Returns the first row's workload, with every row under {@code runs}. */
    public static String comparison(Study study) {
        ObjectNode comparison = head(study).put("baseline", study.baseline() + 1);
        if (study.sizing() != null) {
            comparison.set("search", new SizingReport(study, study.sizing()).json());
        }
        ArrayNode runs = comparison.putArray("runs");
        Columns columns = new Columns(study);
        boolean isOneWorkload = study.rows().stream()
                        .map(row -> row.first().workload())
                        .distinct()
                        .count()
                == 1;
        for (int index = 0; index < study.rows().size(); index++) {
            Row row = study.rows().get(index);
            ObjectNode run = flatten(row.first()).put("label", row.label().toString());
            if (!isOneWorkload) {
                run.set("workload", MAPPER.valueToTree(row.first().workload()));
            }
            study.commonJobs(row).ifPresent(common -> run.set("common_jobs", MAPPER.valueToTree(common)));
            runs.add(run.set("figures", figures(study, index, columns)));
        }
        return comparison.toPrettyString() + "\n";
    }

    private static ObjectNode head(Study study) {
        ObjectNode head = MAPPER.valueToTree(study.rows().get(0).first().workload());
        return head.put("title", study.title()).set("repeats", MAPPER.valueToTree(study.repeats()));
    }

    private static ObjectNode flatten(Run run) {
        ObjectNode row = MAPPER.valueToTree(run);
        row.remove(List.of("timeline", "workload", "job_waits"));
        row.setAll((ObjectNode) row.remove("metrics"));
        row.withObjectProperty("waits").set("histogram_edges", MAPPER.valueToTree(Waits.BOUNDS));
        return row;
    }

    private static ObjectNode figures(Study study, int index, Columns columns) {
        ObjectNode figures = MAPPER.createObjectNode();
        Row row = study.rows().get(index);
        for (Column column : columns.repeatable()) {
            if (column.figure(row).isKnown()) {
                ObjectNode figure = put(figures.putObject(column.key()), "mean", "ci95", column.figure(row));
                Change change = column.change(study.baselineRow(), row);
                if (index != study.baseline() && change.difference().isKnown()) {
                    put(figure, "change", "change_ci95", change.difference());
                    if (study.isRepeated()) {
                        figure.put("within_noise", change.isWithinNoise());
                    }
                }
            }
        }
        return figures;
    }

    static ObjectNode put(ObjectNode node, String mean, String margin, Figure figure) {
        node.put(mean, figure.mean());
        return figure.hasInterval() ? node.put(margin, figure.margin()) : node;
    }
}
