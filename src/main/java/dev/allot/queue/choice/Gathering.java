package dev.allot.queue.choice;

import dev.allot.queue.terms.TaskRequest;
import java.util.ArrayList;
import java.util.List;

/** The nodes chosen for a request so far, and what it still needs. */
final class Gathering {
    final List<Offer> chosen = new ArrayList<>();
    private long tasks;
    private int nodesNeeded;
    private int nodesAllowed;

    Gathering(TaskRequest request) {
        tasks = request.tasks();
        nodesNeeded = request.minNodes();
        nodesAllowed = request.maxNodes();
    }

    boolean isDone() {
        return tasks <= 0 && nodesNeeded <= 0;
    }

    /** Returns whether it is done, or may take no more nodes. */
    boolean isOver() {
        return isDone() || nodesAllowed == 0;
    }

    /** Returns whether so many nodes that offer so many tasks in all would be enough. */
    boolean isMetBy(long nodes, long offered) {
        return nodes >= nodesNeeded && offered >= tasks;
    }

    /** Takes nodes in order. Each is filled, but for one task for every node that is still needed. */
    void take(Offer offer) {
        for (int node = offer.first();
                node < offer.end() && !isOver() && (nodesAllowed > 1 || offer.tasks() >= tasks); ) {
            int given = (int) Math.max(1, Math.min(offer.tasks(), tasks - Math.max(0, nodesNeeded - 1)));
            int alike = (int) Math.max(
                    1, Math.min(nodesGiven(given, offer), Math.min(offer.end() - node, nodesAllowed - 1)));
            chosen.add(new Offer(node, node + alike, given));
            node += alike;
            tasks -= (long) alike * given;
            nodesNeeded -= alike;
            nodesAllowed -= alike;
        }
    }

    /** Returns how many nodes in a row would each get as many tasks as the next one does. */
    private long nodesGiven(int given, Offer offer) {
        if (given == 1) {
            return offer.tasks() == 1 ? Math.max(tasks, nodesNeeded) : nodesNeeded;
        }
        return given < offer.tasks() ? 1 : Math.min(tasks / given, (tasks - Math.max(0, nodesNeeded)) / (given - 1));
    }
}
