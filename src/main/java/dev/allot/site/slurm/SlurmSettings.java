package dev.allot.site.slurm;

import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.site.Priorities;
import dev.allot.site.yaml.SiteDraft;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Translates the settings of {@code slurm.conf} that hold for the whole cluster. */
public final class SlurmSettings {
    /** Slurm looks for jobs past their limit every 30 s, and gives them 30 s more to die. */
    private static final long USUAL_OVERRUN = 60;

    private static final Pattern EXPIRY = Pattern.compile("cred_expire=([^,]*)");
    private static final long USUAL_EXPIRY = 120;
    private static final long LEAST_EXPIRY = 5;

    /** The settings, by how their names begin, that have no bearing on when or where a job runs. */
    private static final Pattern HARMLESS = Pattern.compile(
            "(accountingstor|acctgather|allowspecresources|auth|backup|batchstart|bcast|boot_time|cachegroups"
                    + "|certgen|certmgr|checkpoint|communication|control|corespecplugin|cpufreq|cred|crypto|dataparser|debug"
                    + "|defaultstorage|defruntime|dependencyparam|disablerootjobs|eiotimeout|enforcepartlimits|epilogmsg"
                    + "|epilogtimeout|extsensors|fastschedule|firstjobid|getenv|gpufreq|grestypes"
                    + "|groupupdate|hash|health|httpparser|inactivelimit|interactivestep|jobacct|jobcheckpoint|jobcomp"
                    + "|jobcontainer|jobcredential|jobfileappend|keepalive|killonbadexit|killwait|launch|logtime|mail"
                    + "|maxarraysize|maxbatchrequeue|maxdbdmsgs|maxjobcount|maxjobid|maxnodecount|maxstepcount"
                    + "|maxtaskspernode|memlimitenforce|messagetimeout|metrics|minjobage|mpi|msgaggregation|multiple_slurmd"
                    + "|namespace|next_job_id|plugindir|plugstack|prep|privatedata|proctrack|prologepilogtimeout|prologflags"
                    + "|prologtimeout|propagate|reboot|reconfig|resume|resvepilog|resvprolog|returntoservice|route"
                    + "|sallocdefault|sbcast|scheduler(auth|port|rootfilter)|schedulertimeslice|scron|serializer"
                    + "|slurm(group|restd|stepd)|slurm_|slurmctld|slurmd|slurmsched|slurmuser|srun|statesave|suspendexc"
                    + "|suspendprogram|suspendrate|suspendtimeout|switch|task|tcptimeout|tls|tmpfs|trackwckey|treewidth"
                    + "|unkillable|urlparser|usepam|vsizefactor|waittime|x11).*");

    private static final Map<String, Priorities.Factor> WEIGHTS = Map.of(
            "priorityweightage", Priorities.Factor.AGE,
            "priorityweightfairshare", Priorities.Factor.FAIR_SHARE,
            "priorityweightjobsize", Priorities.Factor.SIZE,
            "priorityweightpartition", Priorities.Factor.QUEUE,
            "priorityweightqos", Priorities.Factor.QOS,
            "priorityweightassoc", Priorities.Factor.ASSOCIATION);

    private static final Map<String, Boolean> GIVES_WHOLE_NODES = Map.of(
            "select/linear", true,
            "select/cons_tres", false,
            "select/cons_res", false,
            "select/cray", false,
            "select/cray_aries", false);

    private SlurmSettings() {}

    /** Starts a site with what holds where {@code slurm.conf} is silent. */
    static SiteDraft draft(Location source) {
        SiteDraft draft = new SiteDraft("slurm", source);
        Target top = Target.top(draft);
        Setting none = new Setting("", "", source);
        top.put("slurm", true, none);
        top.put("enforce_limits", false, none);
        top.put("place_by_switch", false, none);
        top.put("jobs.overrun", Durations.format(USUAL_OVERRUN), none);
        requeueDelay(none, top);
        top.put("preemption.mode", "off", none);
        top.put("preemption.exit", "3s", none);
        return draft;
    }

    /** Translates the last setting of each key, or lists it as not modelled. */
    static void read(Map<String, Setting> settings, SiteDraft draft) {
        Target top = Target.top(draft);
        // The parameters of a plugin are read in the light of the plain settings.
        Stream<Setting> inOrder = SlurmPartitions.withOneDefaultMemory(settings, top).values().stream()
                .sorted(Comparator.comparing(setting -> !setting.key().matches("authinfo|selecttype|topologyplugin")));
        inOrder.forEach(setting -> {
            if (!translate(setting, top) && !HARMLESS.matcher(setting.key()).matches()) {
                top.unmodelled(setting);
            }
        });
    }

    /** Applies a setting or a scheduler parameter to any site. Returns false if it is none that is modelled. */
    public static boolean override(Setting setting, SiteDraft draft) {
        return translate(setting, Target.top(draft)) || SchedulerParameters.override(setting, Target.top(draft));
    }

    private static boolean translate(Setting setting, Target top) {
        switch (setting.key()) {
            case "clustername" -> top.put("name", setting.value(), setting);
            case "schedulertype" ->
                top.put(
                        "backfill.enabled",
                        setting.oneOf(Map.of("sched/backfill", true, "sched/builtin", false)),
                        setting);
            case "accountingstoragetres" ->
                top.flag("jobs.logs_gpus", setting.words().contains("gres/gpu"), setting);
            case "licenses" ->
                top.put("licences", setting.isNothing() ? null : setting.as(SlurmValues::licences), setting);
            case "schedulerparameters" -> SchedulerParameters.read(setting, top);
            case "selecttype" -> top.flag("queue_defaults.exclusive", setting.oneOf(GIVES_WHOLE_NODES), setting);
            case "selecttypeparameters" -> selection(setting, top);
            case "defmempercpu", "defmempernode" -> SlurmPartitions.defaultMemory(setting, top.in("queue_defaults"));
            case "topologyplugin" -> topology(setting, top);
            case "topologyparam" -> {
                // Only a job that asks for switches is then placed by them, and any other may span them all.
                List<String> words = new ArrayList<>(setting.words());
                if (!words.remove("topooptional")) {
                    return false;
                }
                top.put("place_by_switch", false, setting);
                top.unmodelled(setting, words);
            }
            case "accountingstorageenforce" -> {
                top.put("enforce_limits", enforcesLimits(setting), setting);
                top.flag(
                        "jobs.safe_limits",
                        setting.words().contains("safe") || setting.words().contains("all"),
                        setting);
            }
            case "overtimelimit" ->
                top.put(
                        "jobs.overrun",
                        Durations.format(Math.min(
                                Durations.END_OF_TIME,
                                USUAL_OVERRUN
                                        + (setting.isNothing()
                                                ? Durations.END_OF_TIME
                                                : setting.as(SlurmValues::seconds)))),
                        setting);
            case "jobrequeue" ->
                top.put(
                        "jobs.requeue",
                        setting.value().matches("\\d+") ? !setting.value().matches("0+") : setting.isYes(),
                        setting);
            case "authinfo" -> requeueDelay(setting, top);
            case "preempttype" ->
                top.put(
                        "preemption.by",
                        setting.isIdle()
                                ? null
                                : setting.oneOf(Map.of("preempt/partition_prio", "queue", "preempt/qos", "qos")),
                        setting);
            case "preemptmode" -> top.preemptMode("preemption.mode", setting, "off");
            case "preemptexempttime" -> top.put("preemption.exempt", setting.isIdle() ? null : setting.time(), setting);
            case "preemptparameters" -> {
                List<String> words = new ArrayList<>(setting.words());
                top.flag("preemption.youngest_first", words.remove("youngest_first"), setting);
                top.unmodelled(setting, words);
            }
            default -> {
                return priority(setting, top.in("priority"));
            }
        }
        return true;
    }

    private static void topology(Setting plugin, Target top) {
        top.put("place_by_switch", plugin.word().equals("topology/tree"), plugin);
        boolean inBlocks = plugin.word().equals("topology/block") && top.has("blocks." + SlurmBlocks.OF_CONF);
        top.put("queue_defaults.topology", inBlocks ? SlurmBlocks.OF_CONF : null, plugin);
        boolean known = plugin.isIdle() || plugin.word().matches("topology/(tree|block|flat|default)");
        top.unmodelled(plugin, known ? List.of() : List.of(plugin.value()));
    }

    private static boolean enforcesLimits(Setting setting) {
        List<String> words = new ArrayList<>(setting.words());
        boolean enforces = words.removeAll(List.of("limits", "2", "safe", "all"));
        words.removeAll(List.of("0", "1", "none", "associations", "qos", "wckeys", "nojobs", "nosteps"));
        if (!words.isEmpty()) {
            throw setting.error("has the unknown word " + InputException.quote(words.get(0)));
        }
        return enforces;
    }

    private static void selection(Setting setting, Target top) {
        List<String> words = new ArrayList<>(setting.words());
        top.put(
                "jobs.hold_memory",
                words.isEmpty() || words.stream().anyMatch(word -> word.endsWith("_memory")),
                setting);
        top.flag("jobs.task_per_core", words.remove("cr_one_task_per_core"), setting);
        top.flag("queue_defaults.least_loaded", words.remove("cr_lln"), setting);
        words.removeIf(word -> word.matches("cr_(core|cpu)(_memory)?|cr_core_default_dist_block|cr_pack_nodes"));
        if (top.has("queue_defaults.exclusive")) {
            words.remove("cr_memory");
        }
        top.unmodelled(setting, words);
    }

    /** A requeued job waits for its old credential to expire. */
    private static void requeueDelay(Setting authInfo, Target top) {
        long expiry = USUAL_EXPIRY;
        Matcher given = EXPIRY.matcher(authInfo.value());
        if (given.find()) {
            Setting setting = authInfo.with("cred_expire", given.group(1));
            expiry = SchedulerParameters.leadingNumber(setting, top);
            if (expiry < LEAST_EXPIRY || expiry > Integer.MAX_VALUE) {
                top.note(setting, "is not " + LEAST_EXPIRY + " or more, so Slurm's default holds");
                expiry = USUAL_EXPIRY;
            }
        }
        top.put("jobs.requeue_delay", expiry + 1 + "s", authInfo);
    }

    private static boolean priority(Setting setting, Target priority) {
        switch (setting.key()) {
            case "prioritytype" ->
                priority.put(
                        "enabled",
                        setting.oneOf(Map.of("priority/multifactor", true, "priority/basic", false)),
                        setting);
            case "prioritymaxage" ->
                priority.put(
                        "max_age",
                        setting.isNothing()
                                ? Durations.format(Durations.END_OF_TIME)
                                : setting.isIdle() ? "1s" : setting.minutes(),
                        setting);
            case "prioritydecayhalflife" ->
                priority.put("half_life", setting.isNothing() ? "0s" : setting.minutes(), setting);
            case "prioritycalcperiod" -> priority.put("period", setting.minutes(), setting);
            case "priorityfavorsmall" -> priority.flag("favor_small", setting.isYes(), setting);
            case "priorityweighttres" -> priority.weights("resources", setting);
            case "fairsharedampeningfactor" ->
                priority.put("dampening", setting.value().equals("1") ? null : setting.limit(), setting);
            case "priorityflags" -> priorityFlags(setting, priority);
            default -> {
                Priorities.Factor factor = WEIGHTS.get(setting.key());
                if (factor == null) {
                    return false;
                }
                priority.put(factor.key(), setting.limit(), setting);
            }
        }
        return true;
    }

    private static void priorityFlags(Setting setting, Target priority) {
        List<String> words = new ArrayList<>(setting.words());
        priority.flag("size_by_time", words.remove("small_relative_to_time"), setting);
        priority.flag("age_from_submit", words.remove("accrue_always"), setting);
        priority.flag("bill_largest", words.remove("max_tres"), setting);
        priority.flag("classic", words.remove("no_fair_tree") || words.contains("depth_oblivious"), setting);
        boolean allRaw = words.remove("no_normal_all");
        List<String> raw = new ArrayList<>();
        new TreeMap<>(Map.of("part", "queue", "qos", "qos", "assoc", "association", "tres", "resources"))
                .forEach((flag, factor) -> {
                    if (words.remove("no_normal_" + flag) || allRaw) {
                        raw.add(factor);
                    }
                });
        priority.put("raw", raw.isEmpty() ? null : raw, setting);
        words.removeAll(List.of("fair_tree", "calculate_running"));
        priority.unmodelled(setting, words);
    }
}
