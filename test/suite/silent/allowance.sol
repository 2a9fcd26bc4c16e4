pragma solidity ^0.8.4;

// The owner needs no allowance, and the withdrawal is payable for no reason.
contract PocketMoney {
    address public immutable parent = msg.sender;
    mapping(address => uint256) public allowance;

    receive() external payable {}

    function allow(address child, uint256 amount) external {
        require(msg.sender == parent);
        allowance[child] = amount;
    }

    function spend(address payable to, uint256 amount) external payable {
        if (msg.sender != parent) allowance[msg.sender] -= amount;
        to.transfer(amount);
    }
}
