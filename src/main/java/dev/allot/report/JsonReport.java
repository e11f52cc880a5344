package dev.allot.report;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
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

    /** Returns the summary of one run. It leaves out match times, so the same input gives the same bytes. */
    public static String summary(Workload workload, Run run) {
        ObjectNode summary = MAPPER.valueToTree(workload);
        summary.setAll(flatten(run));
        summary.withObjectProperty("cost").remove(List.of("median_micros", "p99_micros"));
        return summary.toPrettyString() + "\n";
    }

    /** Returns the workload, with every run under {@code runs}. */
    public static String comparison(Workload workload, List<Run> runs) {
        ObjectNode comparison = MAPPER.valueToTree(workload);
        ArrayNode rows = comparison.putArray("runs");
        runs.forEach(run -> rows.add(flatten(run)));
        return comparison.toPrettyString() + "\n";
    }

    private static ObjectNode flatten(Run run) {
        ObjectNode row = MAPPER.valueToTree(run);
        row.remove("timeline");
        return row.setAll((ObjectNode) row.remove("metrics"));
    }
}
