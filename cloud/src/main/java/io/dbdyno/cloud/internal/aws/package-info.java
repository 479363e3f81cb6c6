/** The only package that calls AWS. */
@NullMarked
package io.dbdyno.cloud.internal.aws;

import org.jspecify.annotations.NullMarked;
