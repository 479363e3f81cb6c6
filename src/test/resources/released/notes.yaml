setup:
  - CREATE TABLE note (id INT PRIMARY KEY, author INT NOT NULL, likes INT NOT NULL)
rows:
  note:
    count: 20
    columns: {id: sequence, author: {uniform: [1, 5]}, likes: {uniform: [0, 9]}}
transactions:
  like:
    params:
      id: {uniform: [1, 20]}
    sql: UPDATE note SET likes = likes + 1 WHERE id = :id
