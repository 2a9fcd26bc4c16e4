pragma solidity ^0.8.4;

contract DirectDebit {
    mapping(address => uint256) public funds;
    mapping(address => mapping(address => uint256)) public mandate;

    function fund() external payable {
        funds[msg.sender] += msg.value;
    }

    function authorise(address payee, uint256 limit) external {
        mandate[msg.sender][payee] = limit;
    }

    function pull(address payer, uint256 amount) external {
        require(mandate[payer][msg.sender] >= amount, "over the mandate");
        funds[payer] -= amount;
        funds[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external {
        funds[msg.sender] -= amount;
        payable(msg.sender).transfer(amount);
    }
}
