package dev.allot.site;

import dev.allot.io.Document;
import dev.allot.sim.Machine;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceContext;
import dev.allot.sim.trace.Traces;
import dev.allot.site.machine.SiteFit;
import dev.allot.site.machine.SiteGraph;
import dev.allot.site.yaml.SiteReader;

/** Sites from text, for tests. */
public final class Sites {
    private Sites() {}

    /** Reads a site file, less its version. */
    public static Site of(String yaml) {
        return SiteReader.read(Document.parse("version: 1\n" + yaml, "site"));
    }

    public static Machine machine(Site site) {
        return new Machine(SiteFit.fitted(site, SiteGraph.of(site.hardware()), note -> {}));
    }

    public static Trace trace(String text, Site site, Machine machine) {
        return Traces.of(text, new TraceContext(null, true, machine::inventory, site));
    }
}
