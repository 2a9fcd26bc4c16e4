pragma solidity ^0.8.4;

contract Ledger {
    address private deployer = msg.sender;
    address public keeper;
    mapping(address => uint256) public entries;

    function appoint(address who) external {
        require(msg.sender == deployer && keeper == address(0));
        keeper = who;
    }

    function credit(address who, uint256 amount) external {
        require(msg.sender == keeper);
        entries[who] += amount;
    }

    function debit(address who, uint256 amount) external {
        require(msg.sender == keeper && entries[who] >= amount);
        entries[who] -= amount; // FIX
    }
}

contract Bank {
    Ledger public ledger;

    constructor(Ledger books) {
        ledger = books;
    }

    function deposit() external payable {
        ledger.credit(msg.sender, msg.value);
    }

    function withdraw(uint256 amount) external {
        ledger.debit(msg.sender, amount);
        payable(msg.sender).transfer(amount);
    }
}
