pragma solidity ^0.8.4;

// The flag that stops a second vote is packed in a struct, in a map, in an
// array, in a map that is keyed by a string.
contract TownHall {
    struct Receipt {
        uint32 castAt;
        uint8 choice;
        bool cast;
    }

    struct Question {
        uint64 until;
        uint64[3] counts;
        mapping(address => Receipt) receipts;
    }

    mapping(string => Question[]) private agenda;

    function ask(string calldata district) external {
        agenda[district].push().until = uint64(block.timestamp + 1 weeks);
    }

    function answer(string calldata district, uint256 index, uint8 choice) external {
        Question storage question = agenda[district][index];
        require(block.timestamp < question.until && !question.receipts[msg.sender].cast);
        question.receipts[msg.sender] = Receipt(uint32(block.timestamp), choice, true);
        question.counts[choice]++;
    }

    function result(string calldata district, uint256 index) external view returns (uint64[3] memory) {
        return agenda[district][index].counts;
    }
}
