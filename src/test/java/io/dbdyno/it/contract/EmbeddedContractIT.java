package io.dbdyno.it.contract;

import io.dbdyno.Target;

class EmbeddedContractIT extends LibraryContract {
    @Override
    Target target() {
        return Target.embedded();
    }
}
