package dev.allot.queue.terms;

import dev.allot.calendar.Gauge;
import dev.allot.calendar.Gauges;
import dev.allot.inventory.GresStock;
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
                        request.devices().stream()
                                .map(each -> List.of(each.gres().path(), each.perTask(), each.perNode()))
                                .toList())
                .toString()
                .intern();
    }

    @Override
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
        GresStock[] devices =
                request.devices().stream().map(each -> kind.stock(each.gres())).toArray(GresStock[]::new);
        long[] free = new long[devices.length];
        return new Gauge(kind) {
            @Override
            public long count(long[] held) {
                if (request.exclusive() && !kind.isClear(0, held)) {
                    return 0;
                }
                long cores = kind.freeCores(held);
                for (int i = 0; cores > 0 && i < free.length; i++) {
                    free[i] = devices[i].free(held);
                }
                return cores == 0
                        ? 0
                        : request.offer(kind.threads(), cores, machine.mebibytes(memory.free(held, false)), free);
            }
        };
    }
}
