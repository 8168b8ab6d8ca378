package io.ticklake.store;

import org.jspecify.annotations.Nullable;

/**
 * One of the objects that have had a key, for readers of other tools' files, which may be written anew under their old
 * names. A cache keeps the bytes of unequal identities apart.
 *
 * @param context what the reader knows of the object from elsewhere, such as the id of its table; any text
 * @param listed the object as this store listed it, which it must still be when it is read; null to read it unchecked
 */
public record ObjectIdentity(
        String key, String context, @Nullable ObjectInfo listed) {}
