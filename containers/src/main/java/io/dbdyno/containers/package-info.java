/** Database servers in containers, through Testcontainers. */
@NullMarked
package io.dbdyno.containers;

import org.jspecify.annotations.NullMarked;
