SHOW GLOBAL VARIABLES
WHERE variable_name IN
      ('hostname', 'port', 'version', 'datadir', 'server_id', 'server_uid', 'server_uuid', 'wsrep_node_address')
