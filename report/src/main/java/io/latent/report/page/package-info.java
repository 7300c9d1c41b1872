/** A page of text, tables and charts, written as one HTML file that needs no network. Users' text stays text in it. */
@NullMarked
package io.latent.report.page;

import org.jspecify.annotations.NullMarked;
