package dev.allot.queue.terms;

import dev.allot.calendar.Gauge;
import dev.allot.calendar.Gauges;
import dev.allot.inventory.Inventory;
import dev.allot.inventory.NodeKind;
import dev.allot.inventory.Stock;
import java.util.List;

/** Counts how many of a request's tasks a node can take. */
public final class TaskGauges extends Gauges<Gauge> {
    public final TaskRequest request;
    private final Inventory machine;
    private final String signature;

    public TaskGauges(TaskRequest request, Inventory machine) {
        this.request = request;
        this.machine = machine;
        signature = List.of(
                        request.cpusPerTask(),
                        request.tasksPerNode(),
                        request.inThreads(),
                        request.exclusive(),
                        request.memory().perCpu(),
                        request.memory().perNode(),
                        request.gpus().perTask(),
                        request.gpus().perNode())
                .toString()
                .intern();
    }

    /** Returns whether a node takes as many tasks as it would when idle, or else none. */
    public boolean isAllOrNothing() {
        return request.exclusive() || request.tasksPerNode() > 0;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    protected Gauge newGauge(NodeKind kind) {
        Stock memory = kind.stock(machine.graph().typeNamed("memory"));
        Stock gpus = kind.stock(machine.graph().typeNamed("gpu"));
        return new Gauge(kind) {
            @Override
            public long count(long[] held) {
                if (request.exclusive() && !kind.isClear(0, held)) {
                    return 0;
                }
                long cores = kind.freeCores(held);
                return cores == 0
                        ? 0
                        : request.offer(
                                kind.threads(),
                                cores,
                                machine.mebibytes(memory.free(held, false)),
                                gpus.free(held, false));
            }
        };
    }
}
