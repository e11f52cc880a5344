package dev.allot.sim.trace.sacct;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that allot reads or has to know the form of. */
enum SacctColumn {
    JOB_ID("JobID", Form.ID),
    JOB_ID_RAW("JobIDRaw", Form.ID),
    JOB_NAME("JobName", Form.TEXT),
    USER("User", Form.WORD),
    ACCOUNT("Account", Form.WORD),
    PARTITION("Partition", Form.WORD),
    QOS("QOS", Form.WORD),
    CLUSTER("Cluster", Form.WORD),
    RESERVATION("Reservation", Form.WORD),
    SUBMIT("Submit", Form.TIME),
    ELIGIBLE("Eligible", Form.TIME),
    START("Start", Form.TIME),
    END("End", Form.TIME),
    ELAPSED("Elapsed", Form.DURATION),
    ELAPSED_RAW("ElapsedRaw", Form.COUNT),
    SUSPENDED("Suspended", Form.DURATION),
    TIMELIMIT("Timelimit", Form.DURATION),
    TIMELIMIT_RAW("TimelimitRaw", Form.COUNT),
    STATE("State", Form.STATE),
    REASON("Reason", Form.PHRASE),
    REQ_TRES("ReqTRES", Form.LIST),
    ALLOC_TRES("AllocTRES", Form.LIST),
    REQ_MEM("ReqMem", Form.COUNT),
    REQ_CPUS("ReqCPUS", Form.COUNT),
    ALLOC_CPUS("AllocCPUS", Form.COUNT),
    NCPUS("NCPUS", Form.COUNT),
    REQ_NODES("ReqNodes", Form.COUNT),
    ALLOC_NODES("AllocNodes", Form.COUNT),
    NNODES("NNodes", Form.COUNT),
    NGPUS("NGPUS", Form.COUNT),
    REQ_GRES("ReqGRES", Form.WORD),
    ALLOC_GRES("AllocGRES", Form.WORD),
    CONSTRAINTS("Constraints", Form.FEATURES),
    SUBMIT_LINE("SubmitLine", Form.COMMAND),
    NODE_LIST("NodeList", Form.PHRASE),
    PRIORITY("Priority", Form.COUNT),
    WORK_DIR("WorkDir", Form.PATH),
    STD_OUT("StdOut", Form.TEXT),
    STD_ERR("StdErr", Form.TEXT),
    STD_IN("StdIn", Form.TEXT),
    CONTAINER("Container", Form.PATH),
    COMMENT("Comment", Form.TEXT),
    ADMIN_COMMENT("AdminComment", Form.TEXT),
    SYSTEM_COMMENT("SystemComment", Form.TEXT),
    EXTRA("Extra", Form.TEXT);

    /** The one command that gives all that a replay uses. */
    static final String EXPORT =
            "sacct -aXPD -M CLUSTER --noconvert -S FROM -E TO -o JobID,JobIDRaw,JobName,User,Account,Partition,QOS,"
                    + "Submit%25,Eligible%25,Start%25,End%25,Elapsed,Timelimit,State,ReqTRES,AllocTRES,Constraints,Reservation,NodeList,SubmitLine";

    private static final Map<String, SacctColumn> BY_TITLE = Stream.of(values())
            .collect(Collectors.toUnmodifiableMap(column -> column.title.toLowerCase(Locale.ROOT), column -> column));

    final String title;
    final Form form;

    /** What a value looks like, by which a row is lined up when its free text holds the separator. */
    enum Form {
        ID("\\d[\\w+.,:%\\[\\]-]*+"),
        WORD("\\S*+"),
        PHRASE(".*+"),
        TIME("\\d{4}[-/.].{3,60}|(?=.*\\d{4})(?=.*\\d:\\d\\d)[\\w .,:+-]{12,40}|\\d{9,11}|(?i:unknown|none|n/a|)"),
        DURATION("[\\d-]++(?::[\\d.]++){1,2}|(?i:unlimited|partition_limit|invalid|)"),
        COUNT("[\\d.]++[a-zA-Z?]{0,2}|(?i:unlimited|partition_limit|invalid|)"),
        STATE("[A-Za-z_]*+(?: by \\w++)?+\\+?"),
        LIST("\\S+=\\S++|"),
        FEATURES("[^\\s|](?:[^\\s|]|\\|(?=[^\\s|]))*+|"),
        COMMAND("(?s)[^\\s|]++(?:\\s.*+)?+|"),
        PATH("(?s)/.*+|"),
        TEXT("(?s).*+");

        private final Pattern pattern;

        Form(String regex) {
            pattern = Pattern.compile(regex);
        }

        boolean fits(String value) {
            return pattern.matcher(value.strip()).matches();
        }

        boolean isFreeText() {
            return this == FEATURES || this == COMMAND || this == PATH || this == TEXT;
        }
    }

    SacctColumn(String title, Form form) {
        this.title = title;
        this.form = form;
    }

    static @Nullable SacctColumn titled(String title) {
        return BY_TITLE.get(title.strip().toLowerCase(Locale.ROOT));
    }
}
