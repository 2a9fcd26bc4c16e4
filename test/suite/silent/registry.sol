pragma solidity ^0.8.4;

// Entries have owners and change hands, but nothing is bought or sold.
contract Notary {
    struct Record {
        address owner;
        uint64 filedAt;
        string note;
    }

    mapping(bytes32 => Record) public records;
    uint256 public filed;

    function file(bytes32 digest, string calldata note) external {
        require(records[digest].owner == address(0), "already filed");
        records[digest] = Record(msg.sender, uint64(block.timestamp), note);
        filed++;
    }

    function assign(bytes32 digest, address heir) external {
        require(records[digest].owner == msg.sender && heir != address(0));
        records[digest].owner = heir;
    }
}
