package dev.allot.cli;

/**
 * Parses the usual command lines of {@code allot query} without Picocli, whose reflection takes longer than starting
 * the JVM, loading a small graph and answering put together.
 *
 * <p>Whatever this accepts, Picocli reads the same way. Anything else, and so every mistake, is left to Picocli.
 */
final class PlainQueryArguments {
    private PlainQueryArguments() {}

    /** Returns whether the arguments were a plain query. If not, the command is left half set and must be dropped. */
    static boolean parse(String[] args, QueryCommand query) {
        if (args.length == 0 || !args[0].equals("query")) {
            return false;
        }
        for (int i = 1; i < args.length; i++) {
            String word = args[i];
            if (setFlag(word, query)) {
                continue;
            }
            int equals = word.startsWith("--") ? word.indexOf('=') : -1;
            if (equals < 0 && i + 1 == args.length) {
                return false;
            }
            String option = equals < 0 ? word : word.substring(0, equals);
            String value = equals < 0 ? args[++i] : word.substring(equals + 1);
            if (value.isEmpty() || value.startsWith("-") || !setOption(option, value, query)) {
                return false;
            }
        }
        return !query.files.isEmpty();
    }

    private static boolean setFlag(String flag, QueryCommand query) {
        switch (flag) {
            case "--fluxion" -> query.fluxion = true;
            case "--json" -> query.json = true;
            case "--nslots" -> query.nslots = true;
            case "--no-nslots" -> query.nslots = false;
            case "-e", "--elapse-time" -> query.timed = true;
            case "-d", "--disable-prompt" -> query.noPrompt = true;
            default -> {
                return false;
            }
        }
        return true;
    }

    private static boolean setOption(String option, String value, QueryCommand query) {
        switch (option) {
            case "-L", "--load-file" -> query.files.add(value);
            case "-f", "--load-format" -> query.loadFormat = value;
            case "-W", "--load-allowlist" -> query.allowlists.add(value);
            case "-S", "--match-subsystems" -> query.subsystems = value;
            case "-P", "--match-policy" -> query.policy = value;
            case "-T", "--traverser-policy", "--traverser" -> query.traverser = value;
            case "-F", "--match-format" -> query.format = value;
            case "--emit" -> query.emit = value;
            case "--spare" -> query.spare = value;
            case "--levels" -> query.levels = value;
            case "-p", "--prune-filters" -> query.pruneFilters.add(value);
            case "-t", "--test-output" -> query.answerFile = value;
            case "-r", "--reserve-vtx-vec" -> query.reservedVertices = value;
            default -> {
                return false;
            }
        }
        return true;
    }
}
