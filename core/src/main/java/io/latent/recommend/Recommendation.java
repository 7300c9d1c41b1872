package io.latent.recommend;

/**
 * One item of a list.
 *
 * @param title the item's title, or its id where the request has none for it
 * @param score what the list is ordered by, which is not a rating and compares only within one list
 */
public record Recommendation(String item, String title, double score) {}
