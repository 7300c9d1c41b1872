package io.latent.cli;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import picocli.CommandLine.Model.OptionSpec;

/**
 * {@code latent --completion}: a script with which bash and zsh complete commands, options and their choices. Anything
 * else is completed as a file's name, which picocli's own script would turn off after an option.
 */
final class Completion {
    private static final String SCRIPT = """
            # Completion for latent. Source this file from ~/.bashrc or ~/.zshrc.
            if [[ -n ${ZSH_VERSION:-} ]]; then
              autoload -Uz compinit bashcompinit
              type compdef >/dev/null || compinit
              bashcompinit
            fi

            _latent() {
              local word=${COMP_WORDS[COMP_CWORD]} command="${COMP_WORDS[1]} ${COMP_WORDS[2]:-} " offers= key
              case $word in
                -*) key="$command: options" ;;
                *) key="$command: after ${COMP_WORDS[COMP_CWORD - 1]}" ;;
              esac
              [[ $COMP_CWORD -eq 1 ]] && key=first
              case $key in
            %s
              esac
              COMPREPLY=($(compgen -W "$offers" -- "$word"))
            }
            complete -o default -F _latent latent
            """;

    private Completion() {}

    static String script() {
        Map<String, Set<String>> offers = new LinkedHashMap<>();
        offer(offers, "first", List.of("--help", "--version", "--completion"));
        for (Commands.Entry entry : Commands.all()) {
            List<String> words = List.of(entry.name().split(" ", -1));
            offer(offers, "first", words.subList(0, 1));
            if (words.size() > 1) {
                offer(offers, pattern(words.get(0), "after " + words.get(0)), words.subList(1, 2));
            }
            for (OptionSpec option :
                    Syntax.of(entry, entry.factory().get()).spec().options()) {
                offer(offers, pattern(entry.name(), "options"), List.of(option.names()));
                if (option.completionCandidates() != null) {
                    offer(
                            offers,
                            pattern(entry.name(), "after " + option.longestName()),
                            option.completionCandidates());
                }
            }
        }
        StringJoiner cases = new StringJoiner("\n");
        offers.forEach((key, words) -> cases.add("    " + key + ") offers='" + String.join(" ", words) + "' ;;"));
        return SCRIPT.replace("%s", cases.toString());
    }

    private static String pattern(String command, String place) {
        return "'" + command + " '*': " + place + "'";
    }

    private static void offer(Map<String, Set<String>> offers, String key, Iterable<String> words) {
        words.forEach(offers.computeIfAbsent(key, absent -> new LinkedHashSet<>())::add);
    }
}
