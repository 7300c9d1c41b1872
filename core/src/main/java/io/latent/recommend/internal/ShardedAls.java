package io.latent.recommend.internal;

import io.latent.data.internal.Shards;
import io.latent.recommend.AlsModel;
import java.util.List;

/**
 * A factorization whose users stay where they were fitted.
 *
 * @param common the model of the items, which knows no user until it is given some
 */
public record ShardedAls(AlsModel common, Shards<List<AlsUser>> users) {}
