package dev.allot.calendar;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class JobRecordsTest {
    @Test
    void keepsScatteredIdsInOrderAndForgetsEachAlone() {
        JobRecords records = new JobRecords();
        for (long id : List.of(256L, 0L, 1L << 60, 255L, 256L)) {
            records.put(id, id + 1, -id);
        }
        records.remove(255);
        records.remove(255);
        records.remove(7_000);
        assertThat(records.ids()).containsExactly(0L, 256L, 1L << 60);
        assertThat(records.first(0)).isEqualTo(1);
        assertThat(records.second(256)).isEqualTo(-256);
        assertThat(records.first(255)).isZero();
    }
}
