/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `note` (
  `id` int(11) NOT NULL,
  `author` int(11) NOT NULL,
  `likes` int(11) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci COMMENT='dbdyno workload=sql size=scale:1 layout=content:26119c9175989dcf,setup:none seed=1 state=complete';
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `note` VALUES
(1,2,6),
(2,3,1),
(3,5,4),
(4,5,1),
(5,3,1),
(6,5,8),
(7,1,6),
(8,1,8),
(9,4,9),
(10,4,1),
(11,4,4),
(12,3,8),
(13,4,5),
(14,5,8),
(15,4,6),
(16,3,1),
(17,4,0),
(18,3,1),
(19,4,4),
(20,3,0);
