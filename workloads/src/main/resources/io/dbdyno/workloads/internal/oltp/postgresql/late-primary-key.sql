-- Built after the load: loaders that write into the middle of an index leave its pages half empty.
ALTER TABLE ${table} ADD PRIMARY KEY (id);
