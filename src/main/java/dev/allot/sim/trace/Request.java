package dev.allot.sim.trace;

import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.queue.job.RequestKind;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.queue.terms.Tres;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a job asks for, apart from time. Jobs that ask for the same share one, so the matcher compiles it once.
 *
 * @param index its place in {@link Trace#requests}
 * @param label how reports show it
 * @param tasks the form of a log's job, if that is looser than a jobspec can be
 * @param asked what a log's job asked its site for, which may be less than it got
 */
public record Request(
        int index,
        String label,
        Jobspec jobspec,
        @Nullable TaskRequest tasks,
        @Nullable Tres asked) {

    /** Returns it for one queue. */
    public RequestKind newKind() {
        return new RequestKind(jobspec, tasks, asked);
    }

    /** Returns whether some entry names the type. */
    public boolean asksFor(String type) {
        return names(jobspec.resources(), type);
    }

    private static boolean names(List<Resource> entries, String type) {
        for (Resource entry : entries) {
            if (entry.type().equals(type) || names(entry.with(), type)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the types and counts in the style of a shape, and then any constraint. */
    static String labelOf(Jobspec jobspec) {
        return (labelOf(jobspec.resources()) + " " + jobspec.constraint()).strip();
    }

    private static String labelOf(List<Resource> resources) {
        String list = resources.stream().map(Request::labelOf).collect(Collectors.joining(";"));
        return resources.size() > 1 ? "[" + list + "]" : list;
    }

    private static String labelOf(Resource resource) {
        String count = resource.count() + (resource.unit() == null ? "" : resource.unit());
        return resource.type()
                + (count.equals("1") ? "" : "=" + count)
                + (resource.with().isEmpty() ? "" : "/" + labelOf(resource.with()));
    }
}
