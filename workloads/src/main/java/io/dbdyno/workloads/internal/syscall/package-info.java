@NullMarked
package io.dbdyno.workloads.internal.syscall;

import org.jspecify.annotations.NullMarked;
