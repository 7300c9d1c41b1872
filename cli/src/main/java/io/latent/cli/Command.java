package io.latent.cli;

import java.io.IOException;

/** One thing that the command line does. */
interface Command {
    /** Declares its arguments and options, besides those that every command has. */
    void declare(Syntax syntax);

    void run(Call call) throws IOException;
}
